"""A second step at login: a code from an authenticator app, or a recovery code."""
