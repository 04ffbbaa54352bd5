"""Step 3: the words around the dates are cut into `phrases`, which get a class by their `scores`."""
