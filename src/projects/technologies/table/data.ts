import { CATEGORY } from "../../../inventory/categories.ts";

export const DATA = {
  [CATEGORY.database]: `
PostgreSQL | Relational database | image:postgres,bitnami/postgresql,postgis/postgis,pgvector/pgvector,ankane/pgvector,pgautoupgrade/pgautoupgrade scheme:postgres,postgresql,pgsql,postgis npm:pg,postgres,pg-promise,@neondatabase/serverless,@vercel/postgres pypi:psycopg,psycopg2,psycopg2-binary,psycopg-binary,asyncpg maven:org.postgresql:*,io.quarkus:quarkus-jdbc-postgresql nuget:Npgsql*,Aspire.Npgsql*,Aspire.Hosting.PostgreSQL go:github.com/lib/pq,github.com/jackc/pgx,gorm.io/driver/postgres cargo:tokio-postgres,postgres feature:postgres,sqlx-postgres,postgresql rubygems:pg composer:ext-pdo_pgsql
MySQL | Relational database | image:mysql,mysql/mysql-server,bitnami/mysql scheme:mysql,mysql2,trilogy npm:mysql,mysql2,@fastify/mysql,@planetscale/database pypi:mysqlclient,pymysql,aiomysql,mysql-connector-python maven:mysql:*,com.mysql:*,io.quarkus:quarkus-jdbc-mysql nuget:MySql.*,MySqlConnector,Pomelo.EntityFrameworkCore.MySql go:github.com/go-sql-driver/mysql,gorm.io/driver/mysql cargo:mysql,mysql_async feature:mysql,sqlx-mysql rubygems:mysql2,trilogy composer:ext-pdo_mysql
MariaDB | Relational database | image:mariadb,bitnami/mariadb scheme:mariadb npm:mariadb maven:org.mariadb*
SQLite | Embedded database | scheme:sqlite,sqlite3 npm:sqlite3,better-sqlite3,@libsql/client pypi:aiosqlite maven:org.xerial:sqlite-jdbc nuget:Microsoft.Data.Sqlite*,Microsoft.EntityFrameworkCore.Sqlite,System.Data.SQLite* go:github.com/mattn/go-sqlite3,modernc.org/sqlite,gorm.io/driver/sqlite,github.com/glebarez/sqlite cargo:rusqlite,libsqlite3-sys feature:sqlite,sqlx-sqlite rubygems:sqlite3 composer:ext-pdo_sqlite
SQL Server | Relational database | image:mssql/server,azure-sql-edge scheme:sqlserver,mssql,sqlsrv npm:mssql,tedious pypi:pymssql maven:com.microsoft.sqlserver:* nuget:Microsoft.Data.SqlClient,System.Data.SqlClient,Microsoft.EntityFrameworkCore.SqlServer,Aspire.Hosting.SqlServer go:github.com/microsoft/go-mssqldb,github.com/denisenkom/go-mssqldb
Oracle Database | Relational database | image:gvenzl/oracle-xe,gvenzl/oracle-free scheme:oracle npm:oracledb pypi:oracledb,cx-oracle maven:com.oracle.database* nuget:Oracle.*
H2 | Embedded database | scheme:h2 maven:com.h2database:h2,io.quarkus:quarkus-jdbc-h2
HSQLDB | Embedded database | scheme:hsqldb maven:org.hsqldb:*
CockroachDB | Distributed SQL database | image:cockroachdb/cockroach scheme:cockroachdb
TimescaleDB | Time-series database | image:timescale/timescaledb,timescale/timescaledb-ha
MongoDB | Document database | image:mongo,bitnami/mongodb,mongodb/mongodb-community-server scheme:mongodb npm:mongodb,mongoose pypi:pymongo,motor,mongoengine,beanie maven:org.mongodb:*,org.springframework.boot:spring-boot-starter-data-mongodb*,io.quarkus:quarkus-mongodb* nuget:MongoDB.Driver go:go.mongodb.org/mongo-driver cargo:mongodb rubygems:mongoid,mongo composer:mongodb/*
Cassandra | Wide-column database | image:cassandra npm:cassandra-driver pypi:cassandra-driver maven:com.datastax*,org.springframework.boot:spring-boot-starter-data-cassandra go:github.com/gocql/gocql
DynamoDB | Key-value database | image:amazon/dynamodb-local npm:@aws-sdk/client-dynamodb,dynamoose pypi:pynamodb maven:software.amazon.awssdk:dynamodb* nuget:AWSSDK.DynamoDBv2 go:github.com/aws/aws-sdk-go-v2/service/dynamodb terraform:aws_dynamodb_table
Firestore | Document database | npm:@google-cloud/firestore pypi:google-cloud-firestore go:cloud.google.com/go/firestore
Cloud Spanner | Distributed SQL database | nuget:Google.Cloud.Spanner* go:cloud.google.com/go/spanner pypi:google-cloud-spanner terraform:google_spanner_instance
AlloyDB | Managed PostgreSQL | go:cloud.google.com/go/alloydbconn pypi:langchain-google-alloydb-pg
Cloud SQL | Managed relational database | terraform:google_sql_database_instance
Amazon RDS | Managed relational database | terraform:aws_db_instance,aws_rds_cluster
Azure Cosmos DB | Document database | npm:@azure/cosmos nuget:Microsoft.Azure.Cosmos pypi:azure-cosmos terraform:azurerm_cosmosdb_account
ClickHouse | Analytical database | image:clickhouse/clickhouse-server scheme:clickhouse npm:@clickhouse/client pypi:clickhouse-driver,clickhouse-connect go:github.com/ClickHouse/clickhouse-go maven:com.clickhouse:*
DuckDB | Embedded analytical database | pypi:duckdb npm:duckdb,@duckdb/*
BigQuery | Data warehouse | npm:@google-cloud/bigquery pypi:google-cloud-bigquery go:cloud.google.com/go/bigquery
Snowflake | Data warehouse | pypi:snowflake-connector-python npm:snowflake-sdk
Neo4j | Graph database | image:neo4j scheme:neo4j npm:neo4j-driver pypi:neo4j maven:org.neo4j*
InfluxDB | Time-series database | image:influxdb npm:@influxdata/influxdb-client pypi:influxdb-client
CouchDB | Document database | image:couchdb npm:nano
Couchbase | Document database | image:couchbase npm:couchbase
etcd | Key-value store | image:coreos/etcd,bitnami/etcd go:go.etcd.io/etcd/client
bbolt | Embedded key-value store | go:go.etcd.io/bbolt
Badger | Embedded key-value store | go:github.com/dgraph-io/badger
LiteDB | Embedded document database | nuget:LiteDB
EventStoreDB | Event store | image:eventstore/eventstore nuget:EventStore.Client*
SurrealDB | Multi-model database | image:surrealdb/surrealdb cargo:surrealdb npm:surrealdb
Qdrant | Vector database | image:qdrant/qdrant pypi:qdrant-client npm:@qdrant/*
Chroma | Vector database | pypi:chromadb npm:chromadb
Pinecone | Vector database | pypi:pinecone,pinecone-client npm:@pinecone-database/pinecone
Weaviate | Vector database | image:semitechnologies/weaviate pypi:weaviate-client
Milvus | Vector database | image:milvusdb/milvus pypi:pymilvus`,

  [CATEGORY.cache]: `
Redis | In-memory store | image:redis,bitnami/redis,redis/redis-stack,redis/redis-stack-server scheme:redis,rediss npm:redis,ioredis,@upstash/redis,@keyv/redis,bull,bullmq pypi:redis,django-redis,aioredis,channels-redis maven:redis.clients:*,io.lettuce:*,org.redisson:*,org.springframework.boot:spring-boot-starter-data-redis* nuget:StackExchange.Redis,Microsoft.Extensions.Caching.StackExchangeRedis,Aspire.StackExchange.Redis*,Aspire.Hosting.Redis go:github.com/redis/go-redis,github.com/go-redis/redis,github.com/gomodule/redigo cargo:redis rubygems:redis,sidekiq composer:predis/predis terraform:google_redis_instance,azurerm_redis_cache
Valkey | In-memory store | image:valkey/valkey pypi:valkey
Memcached | In-memory cache | image:memcached pypi:pymemcache,pylibmc rubygems:dalli npm:memcached,memjs
Amazon ElastiCache | Managed cache | terraform:aws_elasticache_cluster,aws_elasticache_replication_group
Hazelcast | Distributed cache | maven:com.hazelcast:*`,

  [CATEGORY.search]: `
Elasticsearch | Search engine | image:elasticsearch,elasticsearch/elasticsearch npm:@elastic/elasticsearch pypi:elasticsearch,elasticsearch-dsl maven:co.elastic.clients:*,org.elasticsearch*,org.springframework.boot:spring-boot-starter-data-elasticsearch nuget:NEST,Elastic.Clients.Elasticsearch go:github.com/elastic/go-elasticsearch rubygems:elasticsearch*,searchkick,chewy composer:elasticsearch/elasticsearch
OpenSearch | Search engine | image:opensearchproject/opensearch npm:@opensearch-project/opensearch pypi:opensearch-py maven:org.opensearch*
Apache Solr | Search engine | image:solr maven:org.apache.solr:* pypi:pysolr
Apache Lucene | Search library | maven:org.apache.lucene:* nuget:Lucene.Net
Meilisearch | Search engine | image:getmeili/meilisearch npm:meilisearch composer:meilisearch/meilisearch-php pypi:meilisearch
Typesense | Search engine | image:typesense/typesense npm:typesense go:github.com/typesense/typesense-go
Algolia | Hosted search | npm:algoliasearch
Bleve | Search library | go:github.com/blevesearch/bleve
Tantivy | Search library | cargo:tantivy pypi:tantivy
Whoosh | Search library | pypi:whoosh,whoosh-reloaded`,

  [CATEGORY.storage]: `
Amazon S3 | Object storage | npm:@aws-sdk/client-s3 maven:software.amazon.awssdk:s3,com.amazonaws:aws-java-sdk-s3 nuget:AWSSDK.S3 go:github.com/aws/aws-sdk-go-v2/service/s3 cargo:aws-sdk-s3 rubygems:aws-sdk-s3 composer:league/flysystem-aws-s3-v3 terraform:aws_s3_bucket
MinIO | Object storage | image:minio/minio npm:minio pypi:minio go:github.com/minio/minio-go maven:io.minio:*
Google Cloud Storage | Object storage | npm:@google-cloud/storage pypi:google-cloud-storage go:cloud.google.com/go/storage terraform:google_storage_bucket
Azure Blob Storage | Object storage | npm:@azure/storage-blob pypi:azure-storage-blob nuget:Azure.Storage.Blobs rubygems:azure-storage-blob,azure-blob terraform:azurerm_storage_account
Cloudinary | Media storage | npm:cloudinary pypi:cloudinary rubygems:cloudinary`,

  [CATEGORY.orm]: `
Prisma | ORM | npm:@prisma/client,prisma file:*.prisma
TypeORM | ORM | npm:typeorm
Sequelize | ORM | npm:sequelize,sequelize-typescript,@sequelize/core
Drizzle ORM | ORM | npm:drizzle-orm
Mongoose | MongoDB object mapper | npm:mongoose
MikroORM | ORM | npm:@mikro-orm/core
Knex | SQL query builder | npm:knex
Kysely | SQL query builder | npm:kysely
Objection.js | ORM | npm:objection
Bookshelf | ORM | npm:bookshelf
SQLAlchemy | ORM and SQL toolkit | pypi:sqlalchemy,flask-sqlalchemy,sqlmodel
SQLModel | ORM with Pydantic models | pypi:sqlmodel
Peewee | ORM | pypi:peewee
Tortoise ORM | Asynchronous ORM | pypi:tortoise-orm
MongoEngine | MongoDB object mapper | pypi:mongoengine
Beanie | MongoDB object mapper | pypi:beanie
JPA | Persistence standard | maven:jakarta.persistence:*,javax.persistence:*,org.springframework.boot:spring-boot-starter-data-jpa,io.quarkus:quarkus-hibernate-orm*
Hibernate | ORM | maven:org.hibernate.orm:*,org.hibernate:hibernate-core,org.hibernate:hibernate-entitymanager,org.springframework.boot:spring-boot-starter-data-jpa,io.quarkus:quarkus-hibernate-orm*
Panache | Repositories for Quarkus | maven:io.quarkus:quarkus-hibernate-orm-panache,io.quarkus:quarkus-hibernate-reactive-panache,io.quarkus:quarkus-mongodb-panache
Spring Data JPA | Repositories over JPA | maven:org.springframework.data:spring-data-jpa,org.springframework.boot:spring-boot-starter-data-jpa
Spring Data MongoDB | Repositories over MongoDB | maven:org.springframework.data:spring-data-mongodb,org.springframework.boot:spring-boot-starter-data-mongodb*
Spring Data JDBC | Repositories over JDBC | ~maven:org.springframework.boot:spring-boot-starter-data-jdbc
R2DBC | Reactive SQL access | ~maven:io.r2dbc:*,org.springframework.boot:spring-boot-starter-data-r2dbc
MyBatis | SQL mapper | maven:org.mybatis*,com.baomidou:mybatis-plus*
jOOQ | Typed SQL | maven:org.jooq:*,org.springframework.boot:spring-boot-starter-jooq
JDBI | SQL mapper | maven:org.jdbi:*,io.dropwizard:dropwizard-jdbi*
Querydsl | Typed queries | maven:com.querydsl:*
Exposed | SQL framework | maven:org.jetbrains.exposed:*
Room | Android persistence | maven:androidx.room:*
HikariCP | Connection pool | maven:com.zaxxer:HikariCP
Caffeine | In-process cache | maven:com.github.ben-manes.caffeine:*
Ehcache | In-process cache | maven:org.ehcache:*
Entity Framework Core | ORM | nuget:Microsoft.EntityFrameworkCore*,Npgsql.EntityFrameworkCore*,Pomelo.EntityFrameworkCore*,Aspire.Npgsql.EntityFrameworkCore*,Microsoft.AspNetCore.Identity.EntityFrameworkCore
Entity Framework 6 | ORM | nuget:EntityFramework
Dapper | SQL mapper | nuget:Dapper
NHibernate | ORM | nuget:NHibernate
Marten | Documents and events on PostgreSQL | nuget:Marten
GORM | ORM | go:gorm.io/gorm,github.com/jinzhu/gorm
ent | Entity framework | go:entgo.io/ent
XORM | ORM | go:xorm.io/xorm
Bun ORM | SQL-first ORM | go:github.com/uptrace/bun
sqlc | Code from SQL | file:sqlc.yaml,sqlc.yml,sqlc.json
SQLx | SQL toolkit | cargo:sqlx go:github.com/jmoiron/sqlx
Diesel | ORM | cargo:diesel
SeaORM | Asynchronous ORM | cargo:sea-orm
Active Record | ORM | rubygems:activerecord,rails
Sequel | SQL toolkit | rubygems:sequel
Mongoid | MongoDB object mapper | rubygems:mongoid
Eloquent | ORM | composer:illuminate/database,laravel/framework
Doctrine ORM | ORM | composer:doctrine/orm,doctrine/doctrine-bundle`,

  [CATEGORY.migrations]: `
Flyway | Schema migrations | maven:org.flywaydb:*,io.quarkus:quarkus-flyway gradle:org.flywaydb.flyway image:flyway/flyway
Liquibase | Schema migrations | maven:org.liquibase:*,io.quarkus:quarkus-liquibase
db-migrate | Schema migrations | npm:db-migrate
node-pg-migrate | Schema migrations | npm:node-pg-migrate
Alembic | Schema migrations | pypi:alembic,flask-migrate file:alembic.ini
FluentMigrator | Schema migrations | nuget:FluentMigrator*,Servarr.FluentMigrator*
DbUp | Schema migrations | nuget:dbup*
golang-migrate | Schema migrations | go:github.com/golang-migrate/migrate
goose | Schema migrations | go:github.com/pressly/goose
Atlas | Schema management | go:ariga.io/atlas file:atlas.hcl
Drizzle Kit | Schema migrations | npm:drizzle-kit
Umzug | Schema migrations | npm:umzug
Postgrator | Schema migrations | npm:postgrator
Doctrine Migrations | Schema migrations | composer:doctrine/migrations,doctrine/doctrine-migrations-bundle
Phinx | Schema migrations | composer:robmorgan/phinx`,

  [CATEGORY.broker]: `
Kafka | Event streaming | image:apache/kafka,confluentinc/cp-kafka,bitnami/kafka,wurstmeister/kafka scheme:kafka npm:kafkajs,node-rdkafka,@confluentinc/kafka-javascript pypi:kafka-python,kafka-python-ng,confluent-kafka,aiokafka maven:org.apache.kafka:*,org.springframework.kafka:*,org.springframework.boot:spring-boot-starter-kafka,org.springframework.cloud:spring-cloud-starter-stream-kafka,org.springframework.cloud:spring-cloud-stream-binder-kafka*,io.quarkus:quarkus-messaging-kafka nuget:Confluent.Kafka go:github.com/segmentio/kafka-go,github.com/IBM/sarama,github.com/Shopify/sarama,github.com/confluentinc/confluent-kafka-go,github.com/twmb/franz-go cargo:rdkafka rubygems:karafka,ruby-kafka terraform:aws_msk_cluster
Redpanda | Event streaming | image:redpandadata/redpanda,vectorized/redpanda
RabbitMQ | Message broker | image:rabbitmq,bitnami/rabbitmq,masstransit/rabbitmq scheme:amqp,amqps npm:amqplib,amqp-connection-manager,@golevelup/nestjs-rabbitmq pypi:pika,aio-pika maven:com.rabbitmq:*,org.springframework.amqp:*,org.springframework.boot:spring-boot-starter-amqp,org.springframework.cloud:spring-cloud-starter-stream-rabbit,org.springframework.cloud:spring-cloud-starter-bus-amqp nuget:RabbitMQ.Client,MassTransit.RabbitMQ,Aspire.RabbitMQ*,Aspire.Hosting.RabbitMQ go:github.com/rabbitmq/amqp091-go,github.com/streadway/amqp cargo:lapin rubygems:bunny composer:php-amqplib/php-amqplib
NATS | Message broker | image:nats,nats-streaming scheme:nats npm:nats,node-nats-streaming,@nats-io/* pypi:nats-py maven:io.nats:* nuget:NATS.* go:github.com/nats-io/nats.go,github.com/nats-io/stan.go cargo:async-nats
ActiveMQ | Message broker | image:apache/activemq-classic,apache/activemq-artemis maven:org.apache.activemq:*,org.springframework.boot:spring-boot-starter-activemq,org.springframework.boot:spring-boot-starter-artemis
Apache Pulsar | Event streaming | image:apachepulsar/pulsar maven:org.apache.pulsar:*,org.springframework.pulsar:*,org.springframework.boot:spring-boot-starter-pulsar* pypi:pulsar-client
RocketMQ | Message broker | maven:org.apache.rocketmq:*
MQTT | Device messaging | image:eclipse-mosquitto,emqx/emqx scheme:mqtt,mqtts npm:mqtt pypi:paho-mqtt nuget:MQTTnet go:github.com/eclipse/paho.mqtt.golang
Amazon SQS | Message queue | npm:@aws-sdk/client-sqs,sqs-consumer maven:software.amazon.awssdk:sqs,io.awspring.cloud:spring-cloud-aws-starter-sqs nuget:AWSSDK.SQS go:github.com/aws/aws-sdk-go-v2/service/sqs rubygems:aws-sdk-sqs terraform:aws_sqs_queue
Amazon SNS | Notifications | npm:@aws-sdk/client-sns maven:software.amazon.awssdk:sns go:github.com/aws/aws-sdk-go-v2/service/sns terraform:aws_sns_topic
Amazon Kinesis | Event streaming | npm:@aws-sdk/client-kinesis terraform:aws_kinesis_stream
Google Pub/Sub | Message broker | npm:@google-cloud/pubsub pypi:google-cloud-pubsub go:cloud.google.com/go/pubsub terraform:google_pubsub_topic
Azure Service Bus | Message broker | npm:@azure/service-bus pypi:azure-servicebus nuget:Azure.Messaging.ServiceBus terraform:azurerm_servicebus_namespace
Azure Event Hubs | Event streaming | npm:@azure/event-hubs nuget:Azure.Messaging.EventHubs`,

  [CATEGORY.messaging]: `
Kombu | Messaging library | pypi:kombu
Kafka Streams | Stream processing | maven:org.apache.kafka:kafka-streams
Spring Cloud Stream | Messaging over binders | maven:org.springframework.cloud:spring-cloud-stream*,org.springframework.cloud:spring-cloud-starter-stream*
Apache Camel | Integration routes | maven:org.apache.camel*
MassTransit | Message bus | nuget:MassTransit*
NServiceBus | Message bus | nuget:NServiceBus*
MediatR | In-process messages | nuget:MediatR
Wolverine | Message bus | nuget:WolverineFx*
Watermill | Message streams | go:github.com/ThreeDotsLabs/watermill
Symfony Messenger | Message bus | composer:symfony/messenger
ZeroMQ | Messaging sockets | npm:zeromq ~pypi:pyzmq`,

  [CATEGORY.jobs]: `
Celery | Task queue | pypi:celery
RQ | Task queue | pypi:rq,django-rq
Dramatiq | Task queue | pypi:dramatiq
FastStream | Message handlers | pypi:faststream
Huey | Task queue | pypi:huey
APScheduler | Scheduler | pypi:apscheduler
Apache Airflow | Workflow scheduler | pypi:apache-airflow image:apache/airflow
Prefect | Workflow scheduler | pypi:prefect
Dagster | Data orchestrator | pypi:dagster
BullMQ | Job queue | npm:bullmq,@nestjs/bullmq
Bull | Job queue | npm:bull,@nestjs/bull
Agenda | Job scheduler | npm:agenda
pg-boss | Job queue | npm:pg-boss
node-cron | Scheduler | npm:node-cron
NestJS Schedule | Scheduler | npm:@nestjs/schedule
Inngest | Durable functions | npm:inngest
Trigger.dev | Background jobs | npm:@trigger.dev/sdk
Temporal | Durable workflows | ~npm:@temporalio/* ~pypi:temporalio ~go:go.temporal.io/sdk ~maven:io.temporal:*
Quartz | Scheduler | maven:org.quartz-scheduler:*,org.springframework.boot:spring-boot-starter-quartz nuget:Quartz*
Spring Batch | Batch jobs | maven:org.springframework.batch:*,org.springframework.boot:spring-boot-starter-batch
Hangfire | Background jobs | nuget:Hangfire*
robfig/cron | Scheduler | go:github.com/robfig/cron
gocron | Scheduler | go:github.com/go-co-op/gocron
Asynq | Task queue | go:github.com/hibiken/asynq
Sidekiq | Background jobs | rubygems:sidekiq
Resque | Background jobs | rubygems:resque
Delayed Job | Background jobs | rubygems:delayed_job*
GoodJob | Background jobs | rubygems:good_job
Solid Queue | Background jobs | rubygems:solid_queue
Whenever | Cron from Ruby | rubygems:whenever
Laravel Horizon | Queue supervisor | composer:laravel/horizon`,

  [CATEGORY.machineLearning]: `
NumPy | Numerical arrays | pypi:numpy
pandas | Data frames | pypi:pandas
Polars | Data frames | pypi:polars cargo:polars
SciPy | Scientific computing | pypi:scipy
scikit-learn | Machine learning | pypi:scikit-learn
PyTorch | Deep learning | pypi:torch
TensorFlow | Deep learning | pypi:tensorflow ~npm:@tensorflow/tfjs
Keras | Deep learning | pypi:keras
Transformers | Pretrained models | pypi:transformers,sentence-transformers
XGBoost | Gradient boosting | pypi:xgboost
spaCy | Language processing | pypi:spacy
NLTK | Language processing | pypi:nltk
OpenCV | Computer vision | ~pypi:opencv-python*
Matplotlib | Plots | pypi:matplotlib
Jupyter | Notebooks | pypi:jupyter,jupyterlab file:*.ipynb
MLflow | Experiment tracking | pypi:mlflow
Apache Spark | Distributed data processing | pypi:pyspark maven:org.apache.spark:*
Apache Flink | Stream processing | maven:org.apache.flink:*
dbt | SQL transformations | pypi:dbt-core file:dbt_project.yml
LangChain | Language model toolkit | pypi:langchain,langchain-* npm:langchain,@langchain/*
LlamaIndex | Retrieval for language models | pypi:llama-index*
LiteLLM | Language model gateway | pypi:litellm
AI SDK | Language model toolkit | npm:ai
Spring AI | Language model toolkit | maven:org.springframework.ai:*
Semantic Kernel | Language model toolkit | nuget:Microsoft.SemanticKernel*`,

  [CATEGORY.service]: `
Stripe | Payments | npm:stripe,@stripe/* pypi:stripe maven:com.stripe:* nuget:Stripe.net go:github.com/stripe/stripe-go rubygems:stripe composer:stripe/stripe-php,laravel/cashier
PayPal | Payments | npm:@paypal/* pypi:paypalrestsdk
Braintree | Payments | npm:braintree pypi:braintree rubygems:braintree
Adyen | Payments | npm:@adyen/* pypi:adyen
Razorpay | Payments | npm:razorpay pypi:razorpay
Plaid | Bank data | npm:plaid pypi:plaid-python rubygems:plaid
Twilio | Text messages and calls | npm:twilio pypi:twilio rubygems:twilio-ruby nuget:Twilio composer:twilio/sdk
SendGrid | Mail delivery | npm:@sendgrid/mail pypi:sendgrid nuget:SendGrid go:github.com/sendgrid/sendgrid-go
Mailgun | Mail delivery | npm:mailgun.js,mailgun-js composer:symfony/mailgun-mailer
Postmark | Mail delivery | npm:postmark rubygems:postmark-rails
Resend | Mail delivery | npm:resend pypi:resend
Amazon SES | Mail delivery | npm:@aws-sdk/client-ses,@aws-sdk/client-sesv2 pypi:django-ses
Slack | Chat | npm:@slack/* pypi:slack-sdk,slack-bolt go:github.com/slack-go/slack
Discord | Chat | npm:discord.js pypi:discord-py go:github.com/bwmarrin/discordgo
Telegram | Chat | npm:telegraf,grammy pypi:python-telegram-bot,aiogram
GitHub API | Code hosting | npm:octokit,@octokit/* pypi:pygithub go:github.com/google/go-github rubygems:octokit
OpenAI | Language models | npm:openai,@ai-sdk/openai pypi:openai nuget:OpenAI,Azure.AI.OpenAI,Aspire.OpenAI,Aspire.Azure.AI.OpenAI go:github.com/sashabaranov/go-openai,github.com/openai/openai-go rubygems:ruby-openai
Anthropic | Language models | npm:@anthropic-ai/sdk,@ai-sdk/anthropic pypi:anthropic
Google Gemini | Language models | npm:@google/genai,@google/generative-ai pypi:google-genai,google-generativeai,langchain-google-genai
Ollama | Language models | image:ollama/ollama npm:ollama pypi:ollama
Firebase | Application platform | npm:firebase,firebase-admin pypi:firebase-admin maven:com.google.firebase:* go:firebase.google.com/go
Supabase | Application platform | npm:@supabase/supabase-js pypi:supabase
Pusher | Real-time messages | npm:pusher,pusher-js composer:pusher/pusher-php-server
Mapbox | Maps | npm:mapbox-gl,@mapbox/mapbox-sdk
Google Maps | Maps | npm:@googlemaps/*,@react-google-maps/api pypi:googlemaps
Contentful | Hosted content | npm:contentful
Sanity | Hosted content | npm:@sanity/client
Segment | Analytics | npm:@segment/*
PostHog | Analytics | npm:posthog-js,posthog-node pypi:posthog
Mixpanel | Analytics | npm:mixpanel,mixpanel-browser
LaunchDarkly | Feature flags | npm:@launchdarkly/*,launchdarkly-*`,
};
