"""Documents for paper, the web and a learning management system."""
