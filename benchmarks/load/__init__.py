"""A load generator that plays real matches over HTTP: `python -m benchmarks.load --help`."""
