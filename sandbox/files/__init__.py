"""Reading and writing a user's files safely, and the errors that the user is shown."""
