"""Every sentence that Python builds, each one whole message that Babel can extract."""
