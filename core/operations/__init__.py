"""One module for each thing that an author does. Every front end calls these."""
