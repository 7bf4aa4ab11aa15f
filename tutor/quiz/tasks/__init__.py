"""The kinds of question that exams ask, each a stream of questions about one problem."""
