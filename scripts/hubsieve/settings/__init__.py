"""The config as typed objects. These classes are its one definition, and give its schema."""
