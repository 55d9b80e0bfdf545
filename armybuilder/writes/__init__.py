"""The only code that changes what players have stored. Each function is one transaction."""
