10 'An edge square if there is one, else any move
20 K=0:'CORNERS 1 counts them as edge too
30 E=0
40 'Gather the edge moves at the front of the list
50 FOR I=64 TO 63+N
60 W=PEEK(#780+[I]):'Walls: 1 edge, 2 corner
70 IF W=1 OR W=2 AND K [64+E]=[I]:E=E+1
80 NEXT
90 IF E=0 E=N
100 M=[64+RND(E)]
