"""Starting, finding and stopping the server of the browser app."""
