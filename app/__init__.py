"""The Hemloch server. Private: the public interface is the `hemloch` package."""
