CREATE SECRET (TYPE s3, SECRET 'a'); SET token = 'b'; COPY t TO 'x://u:p@h/f?sig=1'; SELECT f(password := 'c');
