"""The subcommands of `hubsieve`, each with `main(arguments)`."""
