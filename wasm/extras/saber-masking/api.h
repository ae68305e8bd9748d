#ifndef ROUNDSCOPE_MASKING_API_H
#define ROUNDSCOPE_MASKING_API_H

#include "../../api/answer.h"

/* The input is (l + 2) * 256 random 16-bit words, the packed secret and the ciphertext. The answer is the
 * counts of the masked decryption and of the plain one, and then reduced coefficients of 16 bits:
 * - for each share: its secret, its x, the top bit of its x, and its message;
 * - for the shares together: the secret, x, the XOR of the top bits, the message, and the carries of x.
 * Returns false if a parameter or the input's length is out of range. */
bool EXPORT(rs_decrypt_masked)(unsigned l, unsigned ep, unsigned et);

#endif
