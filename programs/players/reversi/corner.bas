10 M=[64+RND(N)]:'A corner if there is one, else any move
20 FOR I=64 TO 63+N:IF PEEK(#780+[I])=2 M=[I]:'Two walls make a corner
30 NEXT
