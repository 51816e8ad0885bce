"""The forgiving reading: from a line as people type it to the strict line that it means.

`tokens` cuts the line up. `forms` gives each command's ways of being said, from its syntax and its `usual` words.
`search` fits the tokens to a form, with `names` and `values` saying what each could be at this table. `settling`
fills in what the moment makes plain, and `reader` picks the one reading, or offers several. `clauses` says
which sentences around a command can be passed over, and `spelling` mends slips of the finger.
"""
