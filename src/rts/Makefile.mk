## The sources of src/rts.
