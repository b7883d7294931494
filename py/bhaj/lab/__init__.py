"""The Python side of the lab page. The page calls the functions in `page`."""
