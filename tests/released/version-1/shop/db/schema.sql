create table teas (id serial primary key, name text not null);
create table orders (id serial primary key, tea_id int references teas);
