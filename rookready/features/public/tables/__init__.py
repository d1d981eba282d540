"""Results, competition tables and ratings as the public sees them, on the site and inside other sites."""
