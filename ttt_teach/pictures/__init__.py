"""Still pictures of boards and trees."""
