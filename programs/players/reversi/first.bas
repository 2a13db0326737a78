10 M=[64]:'The first legal square in reading order
