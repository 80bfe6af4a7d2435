"""Who touches whom, from sites, polygons or contacts; and polygons for contacts."""
