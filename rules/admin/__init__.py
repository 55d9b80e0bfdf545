from rules.admin import legions

__all__ = ["legions"]
