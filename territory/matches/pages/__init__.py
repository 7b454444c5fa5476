"""The pages of a match. They read here, and change things through the API, apart from joining."""
