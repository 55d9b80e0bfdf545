from rules.admin import legions, mathain

__all__ = ["legions", "mathain"]
