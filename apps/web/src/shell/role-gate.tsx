import { Lock } from 'lucide-react';
import { Link, Outlet } from 'react-router';
import { EmptyState } from '../design/states';
import { useAccount } from '../session/account';

export function NotForRolePage() {
  const { role } = useAccount();
  return (
    <EmptyState icon={Lock} title="This page is not for your role">
      <p>You are signed in as a {role}. An admin can invite you with another role.</p>
      <Link className="button" to="/">
        Go to your arenas
      </Link>
    </EmptyState>
  );
}

export function AdminsOnly() {
  return useAccount().role === 'admin' ? <Outlet /> : <NotForRolePage />;
}
