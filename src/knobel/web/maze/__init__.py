"""The routes of Voronoi Maze. None keeps any state: the page sends all that it knows."""

from fastapi import APIRouter

from knobel.web.maze import desk, files, practice

router = APIRouter(prefix="/api/maze")
for part in (desk, files, practice):
    router.include_router(part.router)
