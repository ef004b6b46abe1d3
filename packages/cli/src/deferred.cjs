// Most commands measure no text, and this library takes 30 ms to load.
let measure;

exports.stringWidth = (text) => (measure ??= require('string-width').default)(text);
