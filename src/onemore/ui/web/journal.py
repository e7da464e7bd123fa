"""The journal."""

from fastapi import APIRouter

router = APIRouter()
