import { Body, Controller, Delete, Get, HttpCode, Post, Query } from '@nestjs/common';
import { type KeyAddress, type KeyAddresses, keyAddressSchema } from '@tiebreak/contracts';
import { Allow } from './allow.decorator';
import { KeyAddressesService } from './key-addresses.service';
import { CurrentUser, type User } from './user';

@Controller('key-addresses')
export class KeyAddressesController {
  constructor(private readonly addresses: KeyAddressesService) {}

  /** The addresses that the store's owner has paired keys with. Only an admin of every arena is shown them. */
  @Get()
  @Allow('admin')
  async list(@CurrentUser() user: User): Promise<KeyAddresses> {
    return { pairs: user.arenas === null ? await this.addresses.list() : [], canPair: user.founder };
  }

  /** Lets a key go to an address. Only the store's owner can. */
  @Post()
  @Allow('admin')
  pair(@CurrentUser() user: User, @Body({ schema: keyAddressSchema }) pair: KeyAddress): Promise<KeyAddress> {
    return this.addresses.pair(user, pair);
  }

  /** Removes a pair, for every sweep that starts from now on. Only the store's owner can. */
  @Delete()
  @Allow('admin')
  @HttpCode(204)
  unpair(@CurrentUser() user: User, @Query({ schema: keyAddressSchema }) pair: KeyAddress): Promise<void> {
    return this.addresses.unpair(user, pair);
  }
}
