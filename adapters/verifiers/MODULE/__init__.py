from .taskset import DeskworkEnv, DeskworkTaskset

__all__ = ["DeskworkEnv", "DeskworkTaskset"]
