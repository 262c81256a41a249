-- sources
CREATE TABLE orders AS SELECT i % 4 AS currency, i % 30 AS day, i AS amount FROM range(${rows} // 2) t(i);
CREATE TABLE rates AS SELECT i // 30 AS currency, i % 30 AS day, i / 100 AS rate FROM range(120) t(i);

-- models
CREATE OR REPLACE TABLE revenue AS
SELECT o.day, max(amount * rate) AS best FROM orders o JOIN rates r ON o.currency = r.currency GROUP BY 1;

-- near misses
CREATE OR REPLACE TABLE near_nine_matches AS
SELECT o.day, max(amount * rate) AS best
FROM orders o JOIN rates r ON o.currency = r.currency AND r.day < 9 GROUP BY 1;
CREATE OR REPLACE TABLE near_one_row_side AS
SELECT day, max(amount * top) AS best FROM orders, (SELECT max(rate) AS top FROM rates) GROUP BY 1;

-- followed
CREATE OR REPLACE TABLE revenue AS
SELECT o.day, max(amount * rate) AS best FROM orders o JOIN rates r USING (currency, day) GROUP BY 1;
