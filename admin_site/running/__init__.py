"""Starting and stopping the web server, the workers and beat."""
