# Every message on the wire or on disk.
