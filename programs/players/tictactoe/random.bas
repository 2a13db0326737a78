10 M=[64+RND(N)]:'Any empty square GAME=TICTACTOE
