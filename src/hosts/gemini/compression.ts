/** The client puts these words in the model's mouth after each summary. Nothing else marks a compression. */
export const ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';
