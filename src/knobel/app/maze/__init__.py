"""The routes of Voronoi Maze. None keeps any state: the page sends all that it knows."""
