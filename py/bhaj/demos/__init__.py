"""One module a demo: a pure function from the reader's inputs to the data that the page draws.

A demo module defines:

TAG          the custom element that draws it
DEFAULTS     every input, as JSON, with the value that the page starts from
frames()     takes the inputs by keyword and checks each one, since a link can carry anything
PREBUILT     optional: changes to DEFAULTS whose frames the build works out too
STEPS        optional: how many steps the lesson must explain
constants()  optional: what the element needs whatever the inputs are, such as limits and presets
"""
