import { Entity, PrimaryColumn } from 'typeorm';
import { KEY } from '../store/key-column';

/** The store's owner has allowed the key in this variable to go to this address. */
@Entity('key_addresses')
export class KeyAddressEntity {
  @PrimaryColumn(KEY)
  variable!: string;

  @PrimaryColumn(KEY)
  address!: string;
}
