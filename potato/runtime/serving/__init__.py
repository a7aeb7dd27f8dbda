"""The robot as a process, and the ways in to it: the socket, HTTP, the page and the terminal."""
