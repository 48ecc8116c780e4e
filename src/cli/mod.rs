//! Arguments, configuration, commands and exit codes.
