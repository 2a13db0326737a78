' Learns a weight for each of the ten kinds of square, and plays the move that gives the best sum.
' Teach it: sanmoku train basic:td --against self --games 3000
'
' The weights, times 16, are kept at #900 and copied to [92]-[101] for use. #A00 holds the board
' of this move, and #A80 the board that its last move left, for which it guessed U.
10 'GAME=REVERSI
20 LC 0,-1:T=VER(101):H=-32767
' In training, one move in ten is a random one.
30 IF T>0 IF RND(10)=0 M=[64+RND(N)]:H=32767
40 COPY #8B8,#900,20:COPY #A00,#800,128
50 FOR S=0 TO 63
60 IF PEEK(#700+S) GSB @TRY:?S,V:IF V>H H=V:M=S
70 NEXT:IF T=0 END
' Its new guess V runs from -100 for a sure loss to 100 for a sure win.
80 S=M:GSB @TRY:COPY #A00,#800,128
90 V=V/8:IF ABS(V)>100 V=V/ABS(V)*100
100 GSB @FIX:U=V:COPY #A80,#A00,128:END
' At the end there is no need to guess.
200 @LEARN
210 V=M*100:GSB @FIX:CLS:COPY #900,#8B8,20:CLV:END
' E is the surprise. It counts for less if the old guess was nearly sure, and late in training.
300 @FIX:'Bring guess U nearer to V
310 COPY #8B8,#900,20:COPY #800,#A80,128
320 E=V-U
330 E=E*(100-ABS(U))/(800-6*VER(101))
' [Q]%2 is 1 for a disc of mine, -1 for one of theirs, and otherwise 0.
340 FOR Q=0 TO 63:GSB @KIND
350 [K]=[K]+E*([Q]%2)
360 NEXT:COPY #900,#8B8,20:RTN
' Plays S on a fresh copy of the board, and adds up the weights in V.
400 @TRY
410 COPY #800,#A00,128:[S]=1:V=0
420 FOR D=0 TO 8:J=D/3*8+D%3-9:Q=S
430 Q=Q+J:IF Q&-64 OR ABS(Q%8-(Q-J)%8)>1 GOTO 460
440 IF [Q]<0 GOTO 430
450 IF [Q]=1 FOR P=S TO Q STEP J:[P]=1:NEXT
460 NEXT:FOR Q=0 TO 63
470 IF [Q]%2 GSB @KIND:V=V+[K]/16*[Q]
480 NEXT:RTN
' [K] is the weight of square Q. The digits are a quarter of the board, from the middle outward.
500 @KIND
510 K=44+PEEK("9863875265413210"+ABS(Q/8*2-7)/2*4+ABS(Q%8*2-7)/2):RTN
' For the heat map.
600 @SHOW
610 COPY #8B8,#900,20:FOR Q=0 TO 63:GSB @KIND:?Q,[K]/16:NEXT
