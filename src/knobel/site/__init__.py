"""The edition with no server: `knobel.app` under Pyodide. tools/site/build.py puts it together."""
