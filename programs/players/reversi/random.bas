10 M=[64+RND(N)]:'Any of the N legal squares
