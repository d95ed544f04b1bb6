"""The live judge, under the workbench, the language server and the assistant's server. Internal.

It stays warm in worker processes. A front sends a task's name and plain data through `client`, and
gets events and one reply, all JSON of the types in `messages`. `worker.TASKS` lists the tasks.
Sources travel as text, which `encoding` turns into the exact bytes.

A front imports only `client`, `toolcalls`, `messages`, `encoding`, `languages`, `folders` and
`faults`, which load no judge and run no problem's code.
"""
