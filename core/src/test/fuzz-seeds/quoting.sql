SELECT 'a;''b', E'\';', $x$;$$$x$ AS "c;""d" /* ; /* ; */ */; -- ;
SELECT 1.5e3, $1, ?;
