"""The maps."""

from fastapi import APIRouter

router = APIRouter()
