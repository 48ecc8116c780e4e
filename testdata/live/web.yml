tls_server_config:
  cert_file: server.pem
  key_file: server.key
  client_ca_file: ca.pem
  client_auth_type: RequireAndVerifyClientCert
basic_auth_users:
  # The password is hunter2.
  me: $2b$04$FezqXxK.wEF3vGj7HGFFqe3Pa8J/.lCsOd25rF.ynn39BaA9rZ8pS
