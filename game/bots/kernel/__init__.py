"""Master's compiled core. Importing any module here imports Numba, so callers do it late."""
