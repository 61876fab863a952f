# Studies whose outcome is survival.
