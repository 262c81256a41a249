-- sources
CREATE TABLE sales AS SELECT hash(i) % 5000 AS customer, i % 97 AS amount FROM range(${rows}) t(i);

-- setup
CREATE VIEW spend AS SELECT customer, median(amount) AS typical FROM sales GROUP BY customer;

-- models
CREATE OR REPLACE TABLE top AS SELECT max(typical) AS v FROM spend;
CREATE OR REPLACE TABLE bottom AS SELECT min(typical) AS v FROM spend;
CREATE OR REPLACE TABLE middle AS SELECT median(typical) AS v FROM spend;

-- near misses
CREATE VIEW near_two_readers AS SELECT customer, sum(amount) AS amount FROM sales GROUP BY customer;
CREATE VIEW near_plain AS SELECT amount FROM sales WHERE amount > 50;
CREATE TABLE a AS SELECT sum(amount) AS v FROM near_two_readers UNION ALL SELECT sum(amount) FROM near_plain;
CREATE TABLE b AS SELECT avg(amount) AS v FROM near_two_readers UNION ALL SELECT avg(amount) FROM near_plain;
CREATE TABLE c AS SELECT sum(amount) AS v FROM near_plain;

-- followed
${advice}
${models}

-- result
FROM top, bottom, middle
