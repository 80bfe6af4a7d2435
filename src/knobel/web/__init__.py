"""The server for the browser app: the HTTP adapter for `knobel.app`, its guards, and the pages."""
