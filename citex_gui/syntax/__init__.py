"""What the readers and the writers both know of LaTeX, BibTeX and RIS."""
