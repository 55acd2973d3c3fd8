"""The players' pages. Each module has its templates in the folder of its name."""
