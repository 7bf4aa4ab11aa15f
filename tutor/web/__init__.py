"""The app as a static web site: its builder, its page, and what runs behind the page."""
