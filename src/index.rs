//! What spans files: who records and who reads each name.
